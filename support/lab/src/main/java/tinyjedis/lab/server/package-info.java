/** A Redis to talk to: installed, in Docker, bundled, or the reader's own. Not API. */
@NullMarked
package tinyjedis.lab.server;

import org.jspecify.annotations.NullMarked;
