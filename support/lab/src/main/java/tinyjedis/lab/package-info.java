/** Starts Redis, watches sockets and narrates demos. It knows nothing of the client. Not API. */
@NullMarked
package tinyjedis.lab;

import org.jspecify.annotations.NullMarked;
