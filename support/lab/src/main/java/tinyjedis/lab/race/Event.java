package tinyjedis.lab.race;

/** One entry in the recorded trace. */
public sealed interface Event {
    Caller caller();

    /** A reply is {@code meantFor} the caller whose request it answers, and a request for its own writer. */
    @SuppressWarnings("ArrayRecordComponent") // drawn, never compared
    record Transfer(Caller caller, boolean isWrite, int connection, byte[] bytes, Caller meantFor) implements Event {}

    record Finish(Caller caller) implements Event {}
}
