version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
  except:
    # Calls answer with the entity itself, as the plain routes do.
    - RPC_RESPONSE_STANDARD_NAME
    - RPC_REQUEST_RESPONSE_UNIQUE
