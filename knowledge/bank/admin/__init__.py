from knowledge.bank.admin import entries, imports

__all__ = ["entries", "imports"]
