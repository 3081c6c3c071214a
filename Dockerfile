FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore ROUNDKEEPER_DATA=/data

COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-deps /src && useradd --system roundkeeper && install -d -o roundkeeper -m 700 /data

USER roundkeeper
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["roundkeeper", "serve", "--host", "0.0.0.0"]
