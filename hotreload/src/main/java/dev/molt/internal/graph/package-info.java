/**
 * Internal. Knows what each kind of object holds, and how to write that back. Begin at {@link Walk}, which goes through
 * live objects. {@link ObjectKind} says which may be looked into, an {@link Adapter} reads and writes their references,
 * and {@link KeyedContainer} lists the containers that place their keys by hash or order. A {@link Snapshot} is a
 * copy of what objects hold, which {@link SnapshotWalk} makes.
 */
@NullMarked
package dev.molt.internal.graph;

import org.jspecify.annotations.NullMarked;
