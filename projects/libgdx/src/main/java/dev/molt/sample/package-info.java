/** A libGDX game whose behaviour lives in hot-reloaded scripts. */
@NullMarked
package dev.molt.sample;

import org.jspecify.annotations.NullMarked;
