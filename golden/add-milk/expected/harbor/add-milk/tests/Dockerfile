FROM python:3.12.7-slim-bookworm@sha256:60d9996b6a8a3689d36db740b49f4327be3be09a21122bd02fb8895abb38b50d
USER root
COPY machine.py /tests/machine.py
COPY plan.json /tests/plan.json
COPY score.py /tests/score.py
COPY snapshot.py /tests/snapshot.py
COPY test.sh /tests/test.sh
COPY verify.py /tests/verify.py
WORKDIR /tests
