package tinyjedis.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotsTest {
    private static final String CLIENT = "src/main/java/tinyjedis";

    @ParameterizedTest
    @CsvSource({
        "step1-raw-socket, step2-resp-protocol",
        "step2-resp-protocol, step3-client-api",
        "step3-client-api, step4-multithread-bug",
        "step4-multithread-bug, step5-blocking-pool"
    })
    void aLessonListsExactlyTheClientFilesThatDifferFromThePreviousStep(String previous, String step)
            throws IOException {
        Map<String, String> before = client(previous);
        Map<String, String> after = client(step);
        Set<String> changed = new TreeSet<>(after.keySet());
        changed.addAll(before.keySet());
        changed.removeIf(name -> Objects.equals(before.get(name), after.get(name)));

        assertThat(listedAsChanged(step)).containsExactlyInAnyOrderElementsOf(changed);
    }

    private static Map<String, String> client(String step) throws IOException {
        Map<String, String> sources = new HashMap<>();
        try (var files = Files.newDirectoryStream(Page.COURSE.resolve(step).resolve(CLIENT), "*.java")) {
            for (Path file : files) {
                sources.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return sources;
    }

    private static Set<String> listedAsChanged(String step) throws IOException {
        Page lesson = new Page(Page.COURSE.resolve(step).resolve("README.md"));
        Heading heading = lesson.find(Heading.class).stream()
                .filter(candidate -> Page.textOf(candidate).startsWith("What changed"))
                .findFirst()
                .orElseThrow();
        return Stream.iterate(heading.getNext(), node -> node != null && !(node instanceof Heading), Node::getNext)
                .flatMap(node -> Page.find(node, Link.class).stream())
                .map(link -> lesson.resolve(link.getDestination()))
                .filter(file -> file.getParent().endsWith(CLIENT))
                .map(file -> file.getFileName().toString())
                .collect(Collectors.toSet());
    }
}
