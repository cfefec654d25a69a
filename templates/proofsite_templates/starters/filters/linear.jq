(.data.issues.nodes? // .)[] | {key: .identifier, title, status: .state.name}
