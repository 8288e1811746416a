"""Talking to a Chat Completions endpoint. LangChain's client is imported only when a request is made."""

from guanjia.agents.model.client import ModelClient, probe
from guanjia.agents.model.config import ModelConfig
from guanjia.agents.model.faults import ModelError

__all__ = ["ModelClient", "ModelConfig", "ModelError", "probe"]
