package tinyjedis;

/** Whether a connection is behind a MULTI. There Redis only queues commands, and runs them at EXEC. */
enum Transaction {
    NONE,
    OPEN,
    OPEN_WITH_SCRIPT;

    /** The state after Redis has accepted the request. */
    Transaction after(Request request) {
        return switch (request.name()) {
            case "MULTI" -> this == NONE ? OPEN : this;
            case "EXEC", "DISCARD", "RESET" -> NONE;
            default -> this == OPEN && request.isScript() ? OPEN_WITH_SCRIPT : this;
        };
    }

    /** A refused command changes nothing, except that a refused EXEC ends the transaction too. */
    Transaction after(Request request, Reply reply) {
        return reply instanceof Reply.SimpleError && !request.isExec() ? this : after(request);
    }

    boolean runsScript(Request request) {
        return this == NONE ? request.isScript() : this == OPEN_WITH_SCRIPT && request.isExec();
    }

    boolean blocks(Request request) {
        return this == NONE && request.kind() == CommandKind.BLOCKING;
    }
}
