"""How the ledger's rows are shown."""

from guanjia.tools_server.store import ledger
from guanjia.tools_server.store.tables import ledger as tables
from guanjia.tools_server.tools.family import View

TRANSACTION = View("transaction", tables.transactions, ledger.as_transaction)
ACTIVITY = View("activity", tables.activities, ledger.as_activity)
BUDGET = View("budget", tables.budgets, ledger.as_budget)
LEARNED = View("learned_category", tables.learned_categories, ledger.as_learned)
