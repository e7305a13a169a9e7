package tinyjedis.lab.race;

/** One entry in the recorded trace. */
public sealed interface Event {
    Role role();

    /** A reply is {@code meantFor} the role whose request it answers, and a request for its own writer. */
    @SuppressWarnings("ArrayRecordComponent") // drawn, never compared
    record Transfer(Role role, boolean isWrite, int connection, byte[] bytes, Role meantFor) implements Event {}

    record Finish(Role role) implements Event {}
}
