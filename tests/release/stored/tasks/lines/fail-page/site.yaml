# The site
port: 8080
hosts:
  - alpha
