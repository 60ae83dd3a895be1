// Nearly every rule takes the time, so whoever imports this module gets the type too.
@_exported public import Instants
