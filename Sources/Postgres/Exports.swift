// Statements bind and read instants, so whoever imports this module gets the type too.
@_exported public import Instants
