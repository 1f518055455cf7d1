package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.molt.internal.core.actor.LiveActor;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.ReportedByName;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.carry.Parking;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** History skips an engine class that has no mark, so whoever adds one to the game's state has to choose a side. */
class RewindMarksTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.molt");

    @Test
    void theGamesStateLeadsOnlyToMarkedClasses() {
        assertThat(List.of(LiveWorld.class, Parking.class)).allMatch(root -> root.isAnnotationPresent(Rewound.class));
        assertThat(unmarked(ENGINE))
                .as("Mark each of these classes @Rewound or @NotRewound")
                .isEmpty();
    }

    @Test
    void anUnmarkedClassIsFoundEvenInsideACollection() {
        assertThat(unmarked(new ClassFileImporter().importClasses(Holder.class)))
                .containsExactly("Holder.forgotten -> InputLog");
    }

    @Test
    void aFieldIsMarkedOnlyWhereHistoryReadsTheMark() {
        assertThat(ENGINE.stream()
                        .filter(type -> !isMarked(type, Rewound.class))
                        .flatMap(type -> type.getFields().stream()))
                .noneMatch(field -> field.isAnnotatedWith(NotRewound.class)
                        || field.isAnnotatedWith(NotCompared.class)
                        || field.isAnnotatedWith(ReportedByName.class));
    }

    @Test
    void aClassIsMarkedOnceAndAtItsTopLevel() {
        assertThat(ENGINE.stream()
                        .filter(type -> type.isAnnotatedWith(Rewound.class) || type.isAnnotatedWith(NotRewound.class)))
                .allMatch(type -> type.isTopLevelClass()
                        && type.isAnnotatedWith(Rewound.class) != type.isAnnotatedWith(NotRewound.class));
    }

    /** The classes of the scripts' API need no mark, as history takes them like the scripts' own. */
    private static List<String> unmarked(JavaClasses classes) {
        return classes.stream()
                .filter(type ->
                        isMarked(type, Rewound.class) || type.getPackageName().matches("dev\\.molt(\\.kit)?"))
                .flatMap(type -> type.getFields().stream())
                .filter(field ->
                        !field.getModifiers().contains(JavaModifier.STATIC) && !field.isAnnotatedWith(NotRewound.class))
                .flatMap(field -> classesHeldBy(field)
                        .filter(held -> !isMarked(held, Rewound.class) && !isMarked(held, NotRewound.class))
                        .map(held -> field.getOwner().getSimpleName() + "." + field.getName() + " -> "
                                + held.getSimpleName()))
                .toList();
    }

    private static Stream<JavaClass> classesHeldBy(JavaField field) {
        return field.getAllInvolvedRawTypes().stream()
                .filter(type -> type.getPackageName().startsWith("dev.molt"))
                .flatMap(type -> Stream.concat(Stream.of(type), type.getAllSubclasses().stream()))
                .filter(type ->
                        type.getName().startsWith("dev.molt.internal.") && !type.isInterface() && !type.isEnum());
    }

    private static boolean isMarked(JavaClass type, Class<?> mark) {
        return type.isAnnotatedWith(mark.getName())
                || type.getEnclosingClass()
                        .filter(outer -> isMarked(outer, mark))
                        .isPresent();
    }

    @Rewound
    private static final class Holder {
        LiveActor taken;
        Log skipped;
        List<InputLog> forgotten;

        @NotRewound
        InputLog leftAlone;
    }
}
