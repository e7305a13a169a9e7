/** What a demo prints. Not API. */
@NullMarked
package tinyjedis.lab.narration;

import org.jspecify.annotations.NullMarked;
