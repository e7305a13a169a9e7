/** Our clients against Jedis and Lettuce. Not API. */
@NullMarked
package tinyjedis.benchmarks;

import org.jspecify.annotations.NullMarked;
