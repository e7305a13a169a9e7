package tinyjedis.lab.stages;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The checker also runs this test on the reader's own code, as part of this stage. So the test may check behaviour and
 * the type of an exception, but no wording, and its whole file may use only public signatures.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Stage {
    int value();
}
