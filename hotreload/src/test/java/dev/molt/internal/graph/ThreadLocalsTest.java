package dev.molt.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.graph.access.OpenField;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** Each swap walks the game thread's thread-locals, and so takes longer with everything that they lead to. */
class ThreadLocalsTest {
    @Test
    void aThreadThatHasUsedAFileLeadsToItsOwnValuesAndToNoOpenJar() {
        ThreadLocal<Object> local = new ThreadLocal<>();
        Object value = new Object();

        Set<Object> reached = CompletableFuture.supplyAsync(
                        () -> {
                            local.set(value);
                            assertThat(Files.isDirectory(Path.of("."))).isTrue();
                            return reachedFromThreadLocals();
                        },
                        work -> new Thread(null, work, "game", 0, false).start())
                .join();

        assertThat(reached.stream().map(Object::getClass).distinct()).noneMatch(JarFile.class::isAssignableFrom);
        assertThat(reached.contains(value)).isTrue();
    }

    private static Set<Object> reachedFromThreadLocals() {
        Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        Walk walk = new Walk(object -> {
            if (!reached.add(object)) {
                return null;
            } else if (object instanceof Object[]) {
                return ArrayAdapter.INSTANCE;
            }
            return ObjectKind.of(object.getClass()) != ObjectKind.FIELDS
                    ? null
                    : new FieldsAdapter(ObjectKind.stateFields(object.getClass()).stream()
                            .filter(OpenField::isReference)
                            .toList());
        });
        ThreadLocals.tables().forEach(walk::add);
        walk.run();
        return reached;
    }
}
