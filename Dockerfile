FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src ./src
RUN python3 -m venv /opt/thdaw \
    && /opt/thdaw/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/thdaw /opt/thdaw
RUN useradd --uid 10001 --no-create-home thdaw && install -d -o thdaw -m 700 /var/lib/thdaw
USER 10001
ENV PATH=/opt/thdaw/bin:$PATH THDAW_HOST=0.0.0.0 THDAW_PORT=8052 THDAW_DATA=/var/lib/thdaw
VOLUME /var/lib/thdaw
EXPOSE 8052
# http.client, because urllib would go through a proxy that the container was given.
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s CMD ["python3", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['THDAW_PORT']); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["thdaw"]
CMD ["serve", "--no-browser", "--allow-sleep"]
