package tinyjedis;

import java.io.*;

public final class Protocol {
    public enum Command { SET, GET, DEL, INCR, PING }

    public static byte[] encode(Command command, byte[]... arguments) {
        return encode(command.toString().getBytes(), arguments);
    }

    public static byte[] encode(byte[] command, byte[]... arguments) {
        var out = new ByteArrayOutputStream();
        out.writeBytes(("*" + (arguments.length + 1) + "\r\n").getBytes());
        for (int i = -1; i < arguments.length; i++) {
            byte[] part = i < 0 ? command : arguments[i];
            out.writeBytes(("$" + part.length + "\r\n").getBytes());
            out.writeBytes(part);
            out.writeBytes("\r\n".getBytes());
        }
        return out.toByteArray();
    }
}
