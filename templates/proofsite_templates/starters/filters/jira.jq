(.issues? // .)[] | {key} + (.fields | {title: .summary, type: .issuetype.name, status: .status.name})
