package dev.molt.internal.tools.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.tools.check.ProjectCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewScriptTest {
    private Project project;

    @BeforeEach
    void writeProject(@TempDir Path folder) throws IOException {
        project = Project.at(folder);
        Files.writeString(
                Files.createDirectories(folder.resolve("scripts/game")).resolve("Door.java"),
                "package game;\npublic class Door {\n    class Inner {}\n}\nfinal class Hinge {}\n");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',              not a Java identifier
            2Fast,           not a Java identifier
            My Door,         not a Java identifier
            ../Gate,         not a Java identifier
            game/Gate,       not a Java identifier
            game.,           not a Java identifier
            .Gate,           not a Java identifier
            Gate.java,       Leave out
            class,           keyword
            null,            keyword
            record,          keyword
            new.Gate,        keyword
            Component,       dev.molt.Component
            game.Actor,      dev.molt.Actor
            Override,        java.lang.Override
            ActorList,       molt build
            dev,             a package
            dev.molt.Gate,   the engine
            java.game.Gate,  the JDK
            game.Door,       scripts/game/Door.java
            game.DOOR,       scripts/game/Door.java
            Door,            scripts/game/Door.java
            Hinge,           scripts/game/Door.java
            game.Door.Key,   scripts/game/Door.java
            """)
    void aNameThatCannotWorkIsRefusedWithTheReason(String name, String reason) {
        assertThatThrownBy(() -> Scaffold.newScript(project, name))
                .isInstanceOf(MoltException.class)
                .hasMessageContaining(reason);
        assertThat(project.scripts().toFile().list()).containsExactly("game");
        assertThat(project.scripts().resolve("game").toFile().list()).containsExactly("Door.java");
    }

    @Test
    void everyAcceptedNameGivesAScriptThatCompilesCleanly() {
        for (String name : List.of("Gate", "Doorway", "Inner", "game.Key", "record.deep.Lock", "$Odd_1", "Shutdown")) {
            assertThat(Scaffold.newScript(project, name))
                    .containsExactly("scripts/" + name.replace('.', '/') + ".java");
        }
        assertThat(ProjectCheck.run(project.root(), List.of())).isEmpty();
    }
}
