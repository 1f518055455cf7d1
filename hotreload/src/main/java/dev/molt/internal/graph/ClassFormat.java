package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.util.List;

/**
 * Says what a snapshot copies from the objects of one class: which fields, and which {@link Contents}, such as an
 * array's items. Instances of this class are compared by identity.
 */
final class ClassFormat {
    final Class<?> type;
    final OpenField[] references;
    final OpenField[] primitives;
    final Contents contents;

    ClassFormat(Class<?> type, List<OpenField> fields) {
        this.type = type;
        references = fields.stream().filter(OpenField::isReference).toArray(OpenField[]::new);
        primitives = fields.stream().filter(field -> !field.isReference()).toArray(OpenField[]::new);
        contents = Contents.of(type);
    }
}
