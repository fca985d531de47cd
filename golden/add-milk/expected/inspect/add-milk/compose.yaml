services:
  default:
    image: python:3.12.7-slim-bookworm@sha256:60d9996b6a8a3689d36db740b49f4327be3be09a21122bd02fb8895abb38b50d
    command:
    - tail
    - -f
    - /dev/null
    init: true
    user: '1000'
    working_dir: /home/user
    stop_grace_period: 1s
    network_mode: none
