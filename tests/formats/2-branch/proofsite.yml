sources: {rows: {kind: ledger, path: r.csv, id: id, status: status, verdicts: {verified: [pass], failed: [fail]}}}
renamed: [{source: old, to_source: rows}]
