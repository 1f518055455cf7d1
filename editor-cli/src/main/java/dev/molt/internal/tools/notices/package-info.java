/**
 * Internal. A step of the build: the licence notices of the libraries in the package.
 * Begin at {@code Notices}.
 */
@NullMarked
package dev.molt.internal.tools.notices;

import org.jspecify.annotations.NullMarked;
