FROM python:3.13-slim-trixie

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore ROUNDKEEPER_DATA=/data

# For backups. It must be no older than the PostgreSQL of docker-compose.yml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 && rm -rf /var/lib/apt/lists/*

COPY requirements.txt requirements-postgresql.txt /src/
RUN pip install --requirement /src/requirements.txt --requirement /src/requirements-postgresql.txt
COPY . /src
RUN pip install --no-deps /src && useradd --system roundkeeper && install -d -o roundkeeper -m 700 /data

USER roundkeeper
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["roundkeeper", "serve", "--host", "0.0.0.0"]
