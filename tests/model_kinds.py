"""A small model of every kind, each with the data that it learns from."""

from headway import chunking, combining, parsing, tagging
from headway.best import BestChunker, BestParser
from headway.trees import plain


def _team(combiner):
    members = [chunking.IGTree(stages=1), chunking.IB1IG(stages=1), chunking.Baseline()]
    return combining.Ensemble(members, combiner, held_out=0.4)


def _parser_chunker(trees):
    return combining.ParserChunker(parsing.Model1(rare=0), trees)


def _tagged(trees):
    return [plain(tree).pos() for tree in trees]


KINDS = {
    "Tagger": lambda trees, _: (tagging.Tagger(), _tagged(trees)),
    "PCFG": lambda trees, _: (parsing.PCFG(rare=0), trees),
    "Model1": lambda trees, _: (parsing.Model1(rare=0), trees),
    "Model2": lambda trees, _: (parsing.Model2(rare=2, seen_rules=True), trees),
    "Model3": lambda trees, _: (parsing.Model3(), trees),
    "BestParser": lambda trees, _: (BestParser(rare=1), trees),
    **{
        type(learner).__name__: lambda _, chunks, learner=learner: (learner.clone(), chunks)
        for learner in (chunking.Baseline(), *combining.ten_learners(), BestChunker())
    },
    "nested-IB1IG": lambda trees, _: (chunking.NestedNP(chunking.IB1IG(stages=1)), trees),
    "nested-MDL": lambda trees, _: (chunking.NestedNP(chunking.MDL()), trees),
    "ParserChunker": lambda trees, chunks: (_parser_chunker(trees), chunks),
    "ensemble-majority": lambda _, chunks: (_team(combining.Majority()), chunks),
    "ensemble-tagpair": lambda _, chunks: (_team(combining.TagPair()), chunks),
    "ensemble-with-parser": lambda trees, chunks: (
        combining.Ensemble([_parser_chunker(trees), chunking.Baseline()]),
        chunks,
    ),
}


def trained(kind, trees, chunks):
    model, data = KINDS[kind](trees, chunks)
    return model.fit(data)
