/** Compiles a reader's folder, runs it in another JVM, and explains what goes wrong. Not API. */
@NullMarked
package tinyjedis.lab.harness;

import org.jspecify.annotations.NullMarked;
