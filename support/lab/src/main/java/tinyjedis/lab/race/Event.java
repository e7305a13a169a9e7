package tinyjedis.lab.race;

/** One entry in the recorded trace. */
public sealed interface Event {
    Role role();

    @SuppressWarnings("ArrayRecordComponent") // drawn, never compared
    record Transfer(Role role, boolean isWrite, int connection, byte[] bytes) implements Event {}

    record Finish(Role role) implements Event {}
}
