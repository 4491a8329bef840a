"""A table whose pages are read and used in either language, Italian unless one is named."""

import html
import io

from pypdf import PdfReader

from tests.support.api import Table


class Bilingual(Table):
    def page(self, who, path, language="it", method="GET", **request):
        token = self.tokens[who]
        cookie = f"thdaw_seat_{self.id}={token}; thdaw_screen_{self.id}={token}"
        headers = {"x-thdaw": "1", "cookie": cookie, "accept-language": language}
        answer = self.http.request(method, f"/t/{self.id}{path}", headers=headers, **request)
        self.http.cookies.clear()
        return answer

    def reads(self, who, path, language="it"):
        answer = self.page(who, path, language)
        assert answer.status_code < 500
        if answer.content.startswith(b"%PDF"):
            pages = PdfReader(io.BytesIO(answer.content)).pages
            return " ".join(" ".join(each.extract_text() for each in pages).split())
        return html.unescape(answer.text)

    def sends(self, who, type, language="it", **fields):
        answer = self.page(who, "/do", language, "POST", data={"type": type, **fields})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def edits(self, who, type, field, was, text, **about):
        fields = {field: text, f"was-{field}": was, **about}
        answer = self.sends(who, type, **fields)
        assert not answer["clashed"]
        return answer["saved"][field]
