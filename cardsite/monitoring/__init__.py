"""How an owner sees what the server is doing: metrics, and mail about errors."""
