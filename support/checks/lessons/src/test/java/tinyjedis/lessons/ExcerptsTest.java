package tinyjedis.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Link;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExcerptsTest {
    /** Of a diff, the lines before the edit are checked. */
    @ParameterizedTest
    @MethodSource("tinyjedis.lessons.Page#all")
    void everyExcerptIsInTheFileLinkedJustAboveIt(Page page) throws IOException {
        for (FencedCodeBlock block : page.blocks("java", "diff", "properties")) {
            String extension = block.getInfo().equals("properties") ? ".properties" : ".java";
            List<Path> linked = Page.find(block.getPrevious(), Link.class).stream()
                    .filter(link -> link.getDestination().endsWith(extension))
                    .map(link -> page.resolve(link.getDestination()))
                    .toList();
            assertThat(linked)
                    .as("%s: links above%n%s", page, block.getLiteral())
                    .isNotEmpty();
            Path source = linked.get(linked.size() - 1);
            String shown = block.getInfo().equals("diff")
                    ? block.getLiteral().replaceAll("(?m)^\\+.*\n", "").replaceAll("(?m)^-", "")
                    : block.getLiteral();

            Page.assertQuotes(
                    unindented(Files.readString(source)),
                    Page.pieces(unindented(shown), "// ..."),
                    source + ", quoted by " + page);
        }
    }

    @ParameterizedTest
    @MethodSource("tinyjedis.lessons.Page#all")
    void noBlockEscapesTheChecksForWantOfALanguage(Page page) throws IOException {
        assertThat(page.find(FencedCodeBlock.class).stream().map(FencedCodeBlock::getInfo))
                .isSubsetOf("java", "diff", "properties", "sh", "text", "console", "xml", "mermaid");
    }

    private static String unindented(String code) {
        return code.replaceAll("(?m)^ +", "");
    }
}
