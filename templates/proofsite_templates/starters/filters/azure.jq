(.value? // .)[] | {key: .id} + (.fields | {title: ."System.Title", type: ."System.WorkItemType", status: ."System.State"})
