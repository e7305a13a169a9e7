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

    private Request(byte[] bytes, String name, byte[][] arguments) {
        this.bytes = bytes;
        this.name = name;
        kind = CommandKind.of(name, arguments);
        waitMillis = BlockingWait.millis(name, arguments);
        isScript = isScript(name, arguments);
        fence = null;
    }

    private Request(Request script, Fence fence, byte[] bytes) {
        this.bytes = bytes;
        name = script.name;
        kind = script.kind;
        waitMillis = script.waitMillis;
        isScript = script.isScript;
        this.fence = fence;
    }

    /** Throws {@link IllegalArgumentException} for a command that breaks "one request, one reply". */
    public static Request of(byte[] command, byte[]... arguments) {
        return new Request(Protocol.encode(command, arguments), Arguments.upperCase(command), arguments);
    }

    static Request of(Protocol.Command command, byte[]... arguments) {
        return new Request(Protocol.encode(command, arguments), command.name(), arguments);
    }

    /** For a request of the library's own, whose reply needs no special care. */
    public static Request plain(byte[] bytes) {
        return new Request(bytes, "", new byte[0][]);
    }

    /** The same request, with the fence's echo in the same write. */
    Request followedBy(Fence fence) {
        byte[] echo = fence.request().bytes;
        ByteBuffer both = ByteBuffer.allocate(bytes.length + echo.length);
        return new Request(this, fence, both.put(bytes).put(echo).array());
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

    /** In upper case. */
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
