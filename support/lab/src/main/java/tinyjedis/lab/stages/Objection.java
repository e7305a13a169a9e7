package tinyjedis.lab.stages;

/** The lab has seen the code under test do something wrong. The message says what, however it is wrapped later. */
public final class Objection extends AssertionError {
    public Objection(String seen) {
        super(seen);
    }
}
