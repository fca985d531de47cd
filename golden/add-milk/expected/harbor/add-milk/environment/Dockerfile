FROM python:3.12.7-slim-bookworm@sha256:60d9996b6a8a3689d36db740b49f4327be3be09a21122bd02fb8895abb38b50d
USER root
COPY hooks.py /reac/hooks.py
COPY machine.py /reac/machine.py
COPY plan.json /reac/plan.json
COPY seed.tar /reac/seed.tar
COPY snapshot.py /reac/snapshot.py
COPY trajectory.py /reac/trajectory.py
WORKDIR /home/user
