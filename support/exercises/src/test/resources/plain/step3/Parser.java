package tinyjedis;

import java.io.*;
import java.util.*;

class Parser {
    private final DataInputStream in;

    Parser(InputStream raw) {
        in = new DataInputStream(new BufferedInputStream(raw));
    }

    Reply next() throws IOException {
        byte type = in.readByte();
        String line = line();
        if (type == '+') return new Reply.SimpleString(line);
        if (type == '-') return new Reply.SimpleError(line);
        if (type == ':') return new Reply.Int(Long.parseLong(line));
        if (type == '$') return bulk(Integer.parseInt(line));
        if (type == '*') return array(Integer.parseInt(line));
        throw new IOException("not RESP");
    }

    private Reply bulk(int size) throws IOException {
        if (size < 0) return new Reply.Nil();
        byte[] data = new byte[size];
        in.readFully(data);
        in.readShort();
        return new Reply.BulkString(data);
    }

    private Reply array(int count) throws IOException {
        if (count < 0) return new Reply.Nil();
        List<Reply> items = new ArrayList<>();
        while (items.size() < count) items.add(next());
        return new Reply.Array(items);
    }

    private String line() throws IOException {
        var text = new ByteArrayOutputStream();
        for (int b; (b = in.readByte()) != '\n'; ) {
            if (b != '\r') text.write(b);
        }
        return text.toString("UTF-8");
    }
}
