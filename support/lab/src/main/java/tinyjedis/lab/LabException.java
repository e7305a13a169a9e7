package tinyjedis.lab;

/** A failure whose message is all that the reader needs, so a demo prints it without a stack trace. */
public final class LabException extends RuntimeException {
    public LabException(String message) {
        super(message);
    }

    public LabException(String message, Throwable cause) {
        super(message, cause);
    }
}
