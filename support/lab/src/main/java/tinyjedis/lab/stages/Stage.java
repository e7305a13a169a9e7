package tinyjedis.lab.stages;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The test also judges this stage of the reader's own step. It may check behaviour and the type of an exception, but
 * no wording. Its whole file is compiled against the reader's code, so it may use only public signatures.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Stage {
    int value();
}
