# The site
port: 80
hosts:
  - alpha
