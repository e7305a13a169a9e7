package tinyjedis.exercises.exam;

import java.util.Locale;

/** A test method, and the stage that it judges. */
public record StageTest(int step, int stage, String className, String method) {
    public static StageTest parse(String text) {
        String[] words = text.split(" ", -1);
        return new StageTest(Integer.parseInt(words[0]), Integer.parseInt(words[1]), words[2], words[3]);
    }

    public String sentence() {
        return method.replaceAll("(?<=.)(?=[A-Z][a-z])|(?<=[a-z0-9])(?=[A-Z])|(?<=[a-z])(?=\\d)", " ")
                .toLowerCase(Locale.ROOT)
                .replace("crlf", "CRLF")
                .replace("utf 8", "UTF-8");
    }

    @Override
    public String toString() {
        return step + " " + stage + " " + className + " " + method;
    }
}
