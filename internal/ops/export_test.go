package ops

// OperationsWith returns the table with a test's own operation, which a batch can then run too.
func OperationsWith(extra Op) []Op { return withBatch(append(batchableOps(), extra)) }
