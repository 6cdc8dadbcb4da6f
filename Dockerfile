# The units service. Set CHILLBI_ALLOWED_HOSTS to the name that it is reached by.
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY assets assets
COPY sounds sounds
COPY server/chillbi server/chillbi
RUN python -m venv /opt/chillbi && /opt/chillbi/bin/pip install --no-cache-dir ".[http]"

FROM python:3.11-slim
COPY --from=build /opt/chillbi /opt/chillbi
ENV PATH=/opt/chillbi/bin:$PATH PORT=8000
# It keeps no state, so it needs no account, no home and nothing writable.
USER 65532:65532
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=5); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["chillbi", "http", "--host", "0.0.0.0"]
# Anyone who reaches the lab can break the service on purpose. `docker run ... --lab` turns it on.
CMD ["--no-lab"]
