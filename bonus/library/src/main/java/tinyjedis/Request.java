package tinyjedis;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A command as bytes, and what the library must know to read its reply. Public only for tinyjedis.bonus: not API. */
public final class Request {
    private final byte[] bytes;
    private final String name;
    private final CommandKind kind;
    private final long waitMillis;
    private final boolean isScript;
    private final @Nullable Fence fence;

    private Request(
            byte[] bytes, String name, CommandKind kind, long waitMillis, boolean isScript, @Nullable Fence fence) {
        this.bytes = bytes;
        this.name = name;
        this.kind = kind;
        this.waitMillis = waitMillis;
        this.isScript = isScript;
        this.fence = fence;
    }

    /** Throws {@link IllegalArgumentException} for a command that breaks "one request, one reply". */
    public static Request of(byte[] command, byte[]... arguments) {
        byte[] bytes = Protocol.encode(command, arguments);
        String name = Arguments.upperCase(command);
        CommandKind kind = CommandKind.of(name, arguments);
        return new Request(bytes, name, kind, BlockingWait.millis(name, arguments), isScript(name, arguments), null);
    }

    /** These commands are all ordinary, so a GET does not pay for looking up its name. */
    public static Request of(Protocol.Command command, byte[]... arguments) {
        return plain(Protocol.encode(command, arguments));
    }

    /** For a request whose reply needs no special care. */
    public static Request plain(byte[] bytes) {
        return new Request(bytes, "", CommandKind.ORDINARY, BlockingWait.NONE, false, null);
    }

    /** The same request, with the fence's echo in the same write. */
    Request followedBy(Fence fence) {
        byte[] echo = fence.request().bytes;
        ByteBuffer both = ByteBuffer.allocate(bytes.length + echo.length);
        both.put(bytes).put(echo);
        return new Request(both.array(), name, kind, waitMillis, isScript, fence);
    }

    private static boolean isScript(String name, byte[][] arguments) {
        return switch (name) {
            case "EVAL", "EVALSHA", "EVAL_RO", "EVALSHA_RO", "FCALL", "FCALL_RO", "FUNCTION" -> true;
            case "SCRIPT" -> Arguments.wordAt(arguments, 0).equals("LOAD");
            default -> false;
        };
    }

    /** True if it runs or loads a script, so that its error needs a {@link Fence}. */
    boolean isScript() {
        return isScript;
    }

    boolean isExec() {
        return name.equals("EXEC");
    }

    public byte[] bytes() {
        return bytes;
    }

    /** In upper case. Empty for a plain request. */
    public String name() {
        return name;
    }

    public CommandKind kind() {
        return kind;
    }

    long waitMillis() {
        return waitMillis;
    }

    @Nullable
    Fence fence() {
        return fence;
    }
}
