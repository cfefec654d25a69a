# What proofsite promises. Tests name these with `@pytest.mark.verifies`, and `make promises` fails unless each is verified.
- {id: P-1, title: A green names its proof.}
- {id: P-2, title: A green lasts only while its proof applies.}
- {id: P-3, title: Published pages and docs stay true.}
- {id: P-4, title: Users' data is safe.}

- {id: P-5, parents: P-1, title: No kind of source can give a green that rests on no passing result.}
- {id: P-6, parents: P-1, title: A pass from a run that broke is only partial.}
- {id: P-7, parents: P-1, title: "A requirement is verified only if all its parts are, and one is full proof."}
- {id: P-8, parents: P-7, title: A failure reaches every ancestor.}
- {id: P-9, parents: P-7, title: Losing a pass never raises a verdict.}
- {id: P-10, parents: P-7, title: Tagged tests that could not report hold their claims back.}
- {id: P-11, parents: P-1, title: A run of some tests cannot pass for a run of all.}
- {id: P-12, parents: P-1, title: A failure in any environment fails the item.}
- {id: P-13, parents: P-1, title: An environment that is needed cannot go missing unseen.}
- {id: P-14, parents: P-1, title: "A failure counts for each gate that it may belong to, and a pass only where it surely does."}
- {id: P-15, parents: P-1, title: "Every total is the sum of its items, and no share is rounded up."}

- {id: P-16, parents: P-2, title: A record stands in for a test only where a run has no result of its own.}
- {id: P-17, parents: P-2, title: "Proof lapses when its claim, a parent, its tests or a covered file changes."}
- {id: P-18, parents: P-2, title: A failure on record stands until that test passes.}
- {id: P-19, parents: P-2, title: A run without the slow suite changes no verdict.}
- {id: P-20, parents: P-2, title: A failure cannot vanish unseen between two reports.}

- {id: P-21, parents: P-3, title: "The check fails when docs drift, and writes nothing."}
- {id: P-22, parents: P-3, title: The same data gives the same pages on any machine and day.}
- {id: P-23, parents: P-3, title: A link to an id's page keeps working.}
- {id: P-24, parents: P-3, title: "A publish that is killed, late or beaten leaves a whole and honest site."}
- {id: P-31, parents: P-3, title: "In any order of jobs, the site ends at the newest commit of its branch."}
- {id: P-32, parents: P-3, title: "A release has the proof of its own commit, and never changes."}
- {id: P-33, parents: P-3, title: "If two branches change different items and their data merges, so do their pages."}

- {id: P-25, parents: P-4, title: A hidden field is in no published file.}
- {id: P-26, parents: P-4, title: Secrets and properties in test results are not published.}
- {id: P-27, parents: P-4, title: Users' text stays text in pages and spreadsheets.}
- {id: P-28, parents: P-4, title: No file of the user's own is overwritten.}
- {id: P-29, parents: P-4, title: "Stored configs, reports and records open whole in later releases."}
- {id: P-30, parents: P-4, title: No data file is passed over in silence.}
