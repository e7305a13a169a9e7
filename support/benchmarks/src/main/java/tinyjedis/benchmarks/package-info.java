/** Our clients against Jedis, Lettuce and a bare socket. Not API. */
@NullMarked
package tinyjedis.benchmarks;

import org.jspecify.annotations.NullMarked;
