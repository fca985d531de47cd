%YAML 1.2
---
kind: Service
metadata: {name: shop}
spec:
  ports:
    - port: 80
      name: http
    - port: 443
      name: https
...
---
kind: Secret
metadata:
  name: shop
data:
  password: !secret shop_password
  address: !Join [":", [!Ref Host, 80]]
  ? long key
  : "a\tb\u00e9"
