/** This step's demo. Not API. */
@NullMarked
package tinyjedis.demo;

import org.jspecify.annotations.NullMarked;
