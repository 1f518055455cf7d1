/** Internal. A project's folder and its settings. */
@NullMarked
package dev.molt.internal.core.project;

import org.jspecify.annotations.NullMarked;
