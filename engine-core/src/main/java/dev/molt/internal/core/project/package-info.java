/** Internal. A project's folder and its settings. Begin at {@code Project}. */
@NullMarked
package dev.molt.internal.core.project;

import org.jspecify.annotations.NullMarked;
