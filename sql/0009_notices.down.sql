DROP TABLE link_tokens, mail, notices;
ALTER TABLE users DROP notice_mail_off, DROP unsubscribe_token, DROP email_verified, DROP feed_token;
