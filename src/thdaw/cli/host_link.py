"""`thdaw host-link`: the link that opens the host's page."""

from thdaw.hosting.secret import host_link
from thdaw.store.folder import data_folder

from .hosting import BaseUrl, Data, base_of_links, place
from .shared import Json, Lang, words_of
from .terminal import say, say_json


def run(
    data: Data = None, base_url: BaseUrl = None, lang: Lang = None, as_json: Json = False
) -> None:
    base = base_of_links(base_url, data, None, any_database=True)
    address = host_link(base, data_folder(place(data, None)[0]))
    if as_json:
        say_json({"link": address})
    else:
        say(words_of(lang)("server.serve.host_page", url=address))
