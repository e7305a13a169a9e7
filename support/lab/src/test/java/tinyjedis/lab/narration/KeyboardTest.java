package tinyjedis.lab.narration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tinyjedis.lab.Bytes;

class KeyboardTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET a 猴",
                "  SET \t a 猴 ",
                "SET\u3000a\u00a0猴",
                "\uFEFFSET a 猴",
                "'SET' \"a\" \"\\xe7\\x8c\\xb4\""
            })
    void spacesAndQuotesOfAnyKindGiveTheSameWords(String line) {
        assertThat(words(line)).containsExactly("SET", "a", "猴");
    }

    @Test
    void quotesKeepSpacesAndOnlyDoubleQuotesHaveEscapes() {
        assertThat(words("\"a b\" '' \"\\r\\n\\\"\\\\\" '\\n' it's {\"a\":1}"))
                .containsExactly("a b", "", "\r\n\"\\", "\\n", "it's", "{\"a\":1}");
    }

    @Test
    void aQuoteInSingleQuotesAndTheRareEscapesAreAsInRedisCli() {
        assertThat(words("'it\\'s' \"\\a\\b\" 'a\\\\'b'")).containsExactly("it's", "\007\b", "a\\'b");
    }

    @Test
    void aLongValueIsOneWord() {
        assertThat(words("\"" + "x\\n".repeat(100_000) + "\"")).containsExactly("x\n".repeat(100_000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET a \"b", "SET a 'b c", "SET a 'b\\'", "SET a \"b\"c", "SET a “b c”"})
    void anUnclearLineIsRefused(String line) {
        assertThatThrownBy(() -> Keyboard.words(line))
                .isInstanceOf(Keyboard.Unclear.class)
                .hasMessageContaining("quote");
    }

    private static List<String> words(String line) {
        return Arrays.stream(Keyboard.words(line)).map(Bytes::text).toList();
    }
}
