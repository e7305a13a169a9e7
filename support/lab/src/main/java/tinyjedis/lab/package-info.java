/** The bench under the steps. It knows nothing of the client. Not API. */
@NullMarked
package tinyjedis.lab;

import org.jspecify.annotations.NullMarked;
